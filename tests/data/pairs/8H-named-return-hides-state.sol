// A named return hides the inherited total, which is never updated; the fix renames it.
pragma solidity 0.8.39;

abstract contract Totals {
    struct Receipt { uint256 total; uint256 at; }
    uint256 public total;
    mapping(address => Receipt) public receipts;
}

contract Pledges is Totals {
    event Pledged(address indexed who, uint256 total);

    function pledge(uint256 v) external {
        require(v > 0 && v <= 1e24, "amount");
        emit Pledged(msg.sender, _add(v));
    }
    function _add(uint256 v) private returns (uint256 total) { //-
    function _add(uint256 v) private returns (uint256 updated) { //+
        receipts[msg.sender] = Receipt(v, block.timestamp);
        total += v;
        updated = total; //+
    }
}
