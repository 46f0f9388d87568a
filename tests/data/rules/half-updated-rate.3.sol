// The price is readable after the ether has left and before the burn.
pragma solidity 0.8.30;

abstract contract Locked {
    uint private status = 1;
    modifier nonReentrant() { require(status == 1); status = 2; _; status = 1; }
}

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

contract LateBurn is Shares, Locked {
    function get_virtual_price() external view returns (uint) { return address(this).balance * 1e18 / totalSupply; }
    function remove_liquidity(uint n) external nonReentrant {
        (bool ok,) = msg.sender.call{value: n * address(this).balance / totalSupply}(""); //~ medium
        require(ok);
        _burn(msg.sender, n);
    }
}
