// Anyone can name themselves liquidator and then destroy the fund; the fix lets them accept only after the trustee's nomination.
pragma solidity 0.7.6;

contract BurialFund {
    address public immutable trustee = msg.sender;
    address public nominee;
    address payable public liquidator;

    receive() external payable {}

    function nominate(address who) external {
        require(msg.sender == trustee, "not trustee");
        nominee = who;
    }

    function acceptOffice() external {
        require(nominee != address(0), "no nomination"); //-
        require(nominee == msg.sender, "no nomination"); //+
        liquidator = msg.sender;
    }

    function windUp() external {
        require(msg.sender == liquidator, "not liquidator");
        selfdestruct(liquidator);
    }
}
