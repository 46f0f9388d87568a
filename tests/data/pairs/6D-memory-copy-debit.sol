// The debit is made on a memory copy, so a deposit can be withdrawn again and again; the fix uses a storage pointer.
pragma solidity ^0.8.3;

abstract contract Positions {
    struct Position { uint256 collateral; uint256 topUps; }
    mapping(address => Position) internal positions;
    function _increase(address who, uint256 amount) internal {
        positions[who].collateral += amount;
        positions[who].topUps += 1;
    }
    function _decrease(address who, uint256 amount) internal {
        Position memory p = positions[who]; //-
        Position storage p = positions[who]; //+
        require(p.collateral >= amount, "insufficient");
        p.collateral -= amount;
    }
}

contract MarginAccount is Positions {
    function deposit() external payable {
        _increase(msg.sender, msg.value);
    }
    function withdraw(uint256 amount) external {
        _decrease(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }
}
