// A public function is reached only by an external self call; the fix calls it internally.
pragma solidity 0.6.12;

contract Rates {
    uint256 private base;
    address private immutable keeper = msg.sender;

    function setBase(uint256 v) external {
        require(msg.sender == keeper && v < 1e18, "denied");
        base = v;
    }

    function borrowRate(uint64 usage) public view returns (uint256) {
        return base + uint256(usage) / 5;
    }
}

contract RateLens is Rates {
    function supplyRate(uint64 usage) external view returns (uint256) {
        uint256 gross = this.borrowRate(usage); //-
        uint256 gross = borrowRate(usage); //+
        return gross * usage / 1e18;
    }
}
