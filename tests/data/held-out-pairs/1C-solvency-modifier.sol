// A modifier demands that the balance equal the books, so forced ether blocks withdrawals; the fix tolerates a surplus.
pragma solidity 0.8.39;

abstract contract Reconciled {
    uint256 internal booked;

    modifier reconciled() {
        require(_surplus() == 0, "books off"); //-
        require(_surplus() >= 0, "books off"); //+
        _;
    }

    function _surplus() internal view returns (int256) {
        return int256(address(this).balance) - int256(booked);
    }
}

contract RentDeposits is Reconciled {
    mapping(address => uint256) public held;

    function lodge() external payable {
        held[msg.sender] += msg.value;
        booked += msg.value;
    }

    function release(uint256 amount) external reconciled {
        held[msg.sender] -= amount;
        booked -= amount;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "release failed");
    }
}
