// A new epoch needs the token balance to be exactly zero, which a dust donation prevents; the fix tests internal accounting.
pragma solidity ^0.8.11;

interface IERC20 {
    function balanceOf(address) external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

contract EpochPayer {
    IERC20 public immutable token;
    address public immutable funder = msg.sender;
    uint256 public outstandingBalance;
    mapping(address => uint256) public due;
    constructor(IERC20 t) { token = t; }
    function startEpoch(address winner, uint256 amount) external {
        require(msg.sender == funder, "not funder");
        uint256 left = token.balanceOf(address(this)); //-
        uint256 left = outstandingBalance; //+
        if (left != 0) revert("epoch still open");
        due[winner] = amount;
        outstandingBalance = amount;
        require(token.transferFrom(msg.sender, address(this), amount), "pull failed");
    }
    function collect() external {
        uint256 amount = due[msg.sender];
        due[msg.sender] = 0;
        outstandingBalance -= amount;
        require(token.transfer(msg.sender, amount), "push failed");
    }
}
