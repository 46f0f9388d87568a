// The child redeclares the base's limit, so the base check never sees updates; the fix drops the redeclaration.
pragma solidity 0.5.17;

contract Limited {
    uint256 internal dailyLimit = 1 ether;
    mapping(uint256 => uint256) internal spentOn;

    modifier withinLimit(uint256 amount) {
        uint256 day = block.timestamp / 1 days;
        require(amount <= dailyLimit && spentOn[day] + amount <= dailyLimit, "over limit");
        spentOn[day] += amount;
        _;
    }
}

contract PettyCash is Limited {
    address payable public clerk = msg.sender;
    uint256 internal dailyLimit; //-

    function() external payable {}

    function setLimit(uint256 limit) external {
        require(msg.sender == clerk, "not clerk");
        dailyLimit = limit;
    }

    function spend(uint256 amount) external withinLimit(amount) {
        require(msg.sender == clerk, "not clerk");
        clerk.transfer(amount);
    }
}
