// A feed's time is compared with a block number.
pragma solidity 0.8.30;

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

contract Freshness {
    IFeed feed;
    function price() external view returns (int) {
        (, int a,, uint at,) = feed.latestRoundData();
        require(at + 3600 >= block.number); //~ medium
        return a;
    }
}
