// The same exchange rate is fetched from an oracle for every invoice line; the fix fetches it once.
pragma solidity 0.8.39;

interface IRates {
    function rate(bytes3 currency) external view returns (uint256);
}

abstract contract Converting {
    IRates private immutable rates;

    constructor(IRates r) {
        rates = r;
    }

    function _euro() internal view returns (uint256) {
        return rates.rate("EUR");
    }
}

contract Invoicer is Converting {
    constructor(IRates r) Converting(r) {}

    function convert(uint256[] calldata lines) external view returns (uint256[] memory out) {
        uint256 n = lines.length;
        out = new uint256[](n);
        uint256 euro = _euro(); //+
        for (uint256 i; i < n; ++i) {
            out[i] = lines[i] * _euro() / 1e18; //-
            out[i] = lines[i] * euro / 1e18; //+
        }
    }
}
