// A modifier needs the balance to equal the books, so forced ether blocks withdrawals; the fix accepts a surplus.
pragma solidity ^0.8.5;

abstract contract Booked {
    uint256 public liabilities;
    function _assets() internal view returns (uint256) {
        return address(this).balance;
    }
    modifier solvent() {
        _;
        require(_assets() == liabilities, "books differ"); //-
        require(_assets() >= liabilities, "books differ"); //+
    }
}

contract Custody is Booked {
    mapping(address => uint256) public held;
    function deposit() external payable solvent {
        held[msg.sender] += msg.value;
        liabilities += msg.value;
    }
    function withdraw(uint256 amount) external solvent {
        held[msg.sender] -= amount;
        liabilities -= amount;
        payable(msg.sender).transfer(amount);
    }
}
