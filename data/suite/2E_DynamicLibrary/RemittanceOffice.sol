// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Tariff {
    function feeFor(uint256 amount) external pure returns (uint256) {
        return amount >= 1 ether ? 0.005 ether : 0.001 ether;
    }
}

contract RemittanceOffice {
    address public immutable operator = msg.sender;
    Tariff public tariff = new Tariff();
    mapping(address => uint256) public balances;

    event Remitted(address indexed from, address indexed to, uint256 amount);

    function setTariff(Tariff next) external {
        require(msg.sender == operator, "Not the operator");
        require(address(next) != address(0), "No tariff");
        tariff = next;
    }

    function remit(address to) external payable {
        require(to != address(0), "No recipient");
        uint256 fee = tariff.feeFor(msg.value);
        require(fee <= msg.value, "Amount too small");
        balances[operator] += fee;
        balances[to] += msg.value - fee;
        emit Remitted(msg.sender, to, msg.value - fee);
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
