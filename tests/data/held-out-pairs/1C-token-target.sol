// The syndicate closes only when its token balance is exactly the target; the fix compares an internal tally instead.
pragma solidity 0.8.39;

interface IERC20 {
    function balanceOf(address) external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

contract Syndicate {
    IERC20 public immutable usd;
    address public immutable lead = msg.sender;
    uint256 public constant TARGET = 500_000e6;
    uint256 public pledged;

    constructor(IERC20 token) {
        usd = token;
    }

    function pledge(uint256 amount) external {
        pledged += amount;
        require(pledged <= TARGET, "oversubscribed");
        require(usd.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function close() external {
        if (raised() != TARGET) revert("not filled");
        require(usd.transfer(lead, usd.balanceOf(address(this))), "push failed");
    }

    function raised() public view returns (uint256) {
        return usd.balanceOf(address(this)); //-
        return pledged; //+
    }
}
