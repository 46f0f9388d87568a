pragma solidity 0.8.30;

contract Interest {
    function accrued(uint yearly, uint elapsed) external pure returns (uint) {
        uint perSecond = yearly / 365 days;
        return perSecond * elapsed; //~ low
    }

    function portion(uint pot, uint own, uint total) external pure returns (uint) {
        return pot * (own / total); //~ low
    }

    // The multiplication comes first.
    function portionExact(uint pot, uint own, uint total) external pure returns (uint) {
        return pot * own / total;
    }

    // Rounding down to a whole step is the purpose.
    function floorTo(uint n, uint step) external pure returns (uint) {
        return n / step * step;
    }
}
