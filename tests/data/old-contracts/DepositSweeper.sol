pragma solidity ^0.4.18;

contract DepositSweeper {
    address public exchange;
    address public cold;
    event Swept(address token, uint amount);

    modifier auth() {
        require(tx.origin == exchange); // defect: 6A
        _;
    }

    function DepositSweeper(address c) public {
        exchange = msg.sender;
        cold = c;
    }

    function setCold(address c) public auth {
        cold = c;
    }

    function sweepToken(address token, uint amount) public auth {
        token.call(bytes4(keccak256("transfer(address,uint256)")), cold, amount); // defect: 3A
        Swept(token, amount);
    }

    function sweepEther() public auth {
        Swept(0, this.balance);
        cold.transfer(this.balance);
    }

    function () public payable { }
}
