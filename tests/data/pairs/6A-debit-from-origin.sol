// pay debits tx.origin's balance, so any contract that a holder calls can spend it; the fix requires the origin to be the direct caller.
pragma solidity ^0.8.11;

abstract contract Ledger {
    mapping(address => uint256) public balanceOf;
    event Moved(address indexed from, address indexed to, uint256 amount);
    function _move(address from, address to, uint256 amount) internal {
        require(balanceOf[from] >= amount, "insufficient");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Moved(from, to, amount);
    }
}

contract GameCredits is Ledger {
    constructor(uint256 supply) {
        balanceOf[msg.sender] = supply;
    }
    function pay(address merchant, uint256 amount) external {
        address player = tx.origin;
        require(player == msg.sender, "direct calls only"); //+
        require(merchant != address(0), "zero merchant");
        _move(player, merchant, amount);
    }
}
