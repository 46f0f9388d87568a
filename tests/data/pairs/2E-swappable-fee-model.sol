// The owner can swap the fee model that prices withdrawals at any time; the fix lets it be set only once.
pragma solidity ^0.8.15;

interface IFeeModel {
    function fee(uint256 amount) external view returns (uint256);
}

contract YieldVault {
    address payable public immutable owner = payable(msg.sender);
    IFeeModel public model;
    mapping(address => uint256) public deposits;
    function setModel(IFeeModel next) external {
        require(msg.sender == owner && address(next) != address(0), "refused");
        require(address(model) == address(0), "already set"); //+
        model = next;
    }
    function deposit() external payable {
        require(address(model) != address(0), "not live");
        deposits[msg.sender] += msg.value;
    }
    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        uint256 fee = model.fee(amount);
        owner.transfer(fee);
        payable(msg.sender).transfer(amount - fee);
    }
}
