pragma solidity 0.8.30;

contract Shares {
    uint members;
    uint constant PARTS = 12;

    function join() external {
        members++;
    }

    function share() external view returns (uint) {
        return address(this).balance / members; //~ low
    }

    function pick(uint[] calldata all, uint seed) external pure returns (uint) {
        return all[seed % all.length]; //~ low
    }

    // Zero returns early.
    function shareOrNothing() external view returns (uint) {
        if (members == 0) return 0;
        return address(this).balance / members;
    }

    // The divisor is a constant.
    function monthly(uint n) external pure returns (uint) {
        return n / PARTS;
    }
}
