// `rate` is readable after the burn and before `pooled` falls.
pragma solidity 0.8.30;

library Address {
    function sendValue(address to, uint n) internal {
        (bool ok,) = to.call{value: n}("");
        require(ok);
    }
}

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

contract StakedEther is Shares, Locked {
    uint pooled;
    function rate() external view returns (uint) { return pooled * 1e18 / totalSupply; }
    function exit(uint n) external nonReentrant {
        uint out = n * pooled / totalSupply;
        _burn(msg.sender, n);
        Address.sendValue(msg.sender, out); //~ medium
        pooled -= out;
    }
}
