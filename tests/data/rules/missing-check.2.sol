// `exit` burns collateral without the health check.
pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract Collateral is Shares {
    mapping(address => uint) debt;
    function healthy(address a) public view returns (bool) { return balanceOf[a] >= debt[a] * 2; }
    function borrow(uint n) external { debt[msg.sender] += n; require(healthy(msg.sender)); }
    function redeem(uint n) external { _burn(msg.sender, n); require(healthy(msg.sender)); }
    function bridge(uint n) external { _burn(msg.sender, n); require(healthy(msg.sender)); }
    function exit(uint n) external { _burn(msg.sender, n); payable(msg.sender).transfer(n); } //~ high
}
