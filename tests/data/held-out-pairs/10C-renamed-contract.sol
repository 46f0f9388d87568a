// The base was renamed but its old-style constructor was not, so anyone becomes steward; the fix uses the constructor keyword.
pragma solidity 0.4.26;

contract Stewardship {
    address public steward;

    modifier onlySteward() {
        require(msg.sender == steward);
        _;
    }

    function Stewarded() public { //-
    constructor() public { //+
        steward = msg.sender;
    }
}

contract ParishFund is Stewardship {
    event Granted(address indexed to, uint256 amount);

    function() public payable {}

    function grant(address to, uint256 amount) external onlySteward {
        emit Granted(to, amount);
        to.transfer(amount);
    }
}
