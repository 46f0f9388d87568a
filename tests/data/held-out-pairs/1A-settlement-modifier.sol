// The modifier clears the royalty only after the body has paid it out; the fix adds a mutex in front of it.
pragma solidity 0.8.39;

abstract contract RoyaltyBook {
    mapping(address => uint256) public accrued;
    uint256 private phase = 1;

    modifier settles(address artist) {
        require(accrued[artist] > 0, "nothing accrued");
        _;
        accrued[artist] = 0;
    }

    modifier inTurn() {
        require(phase == 1, "busy");
        phase = 2; //+
        _;
        phase = 1;
    }

    function _remit(address to, uint256 value) internal {
        (bool ok, ) = to.call{value: value}("");
        require(ok, "remit failed");
    }
}

contract StreamingRoyalties is RoyaltyBook {
    function tip(address artist) external payable inTurn {
        require(artist != address(0), "no artist");
        accrued[artist] += msg.value;
    }

    function collect() external inTurn settles(msg.sender) {
        _remit(msg.sender, accrued[msg.sender]);
    }
}
