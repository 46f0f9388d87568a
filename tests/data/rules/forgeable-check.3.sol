// The caller chooses the contract that authorises it.
pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

interface IChild { function factory() external view returns (address); function isAdmin(address who) external view returns (bool); }

contract ChosenAuthority is Shares {
    function authorise(IChild acl) private view { require(acl.isAdmin(msg.sender)); }
    function mint(IChild acl, uint n) external { authorise(acl); _mint(msg.sender, n); } //~ high
}
