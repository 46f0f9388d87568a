// The guard compares a field that the caller gives.
pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract NamedSender is Shares, Owned {
    struct Message { address sender; address to; uint amount; }
    function deliver(Message calldata m) external { //~ high
        require(m.sender == owner);
        _mint(m.to, m.amount);
    }
}
