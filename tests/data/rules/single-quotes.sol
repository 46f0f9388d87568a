pragma solidity 0.8.30;

contract Messages {
    event Said(string text);

    function check(uint n) external pure {
        require(n > 0, 'zero'); //~ info
    }

    function greet() external {
        emit Said('hello'); //~ info
    }

    // The apostrophe is inside double quotes.
    function refuse() external pure {
        revert("can't");
    }

    // A 'quoted' word in a comment is no string.
    function part() external {
        emit Said("bye");
    }
}
