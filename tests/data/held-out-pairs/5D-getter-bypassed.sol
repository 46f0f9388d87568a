// A public view is never used inside because the modifier repeats its logic; the fix has the modifier call it.
pragma solidity 0.8.39;

abstract contract Licensed {
    mapping(address => uint256) internal expiry;

    modifier licensed() {
        require(expiry[msg.sender] > block.timestamp, "unlicensed"); //-
        require(isLicensed(msg.sender), "unlicensed"); //+
        _;
    }

    function isLicensed(address angler) public view returns (bool) {
        return expiry[angler] > block.timestamp;
    }
}

contract Fishery is Licensed {
    address private immutable warden = msg.sender;
    event Landed(address indexed angler, uint256 grams);

    function issue(address angler) external {
        require(msg.sender == warden, "not warden");
        expiry[angler] = block.timestamp + 365 days;
    }

    function land(uint256 grams) external licensed {
        emit Landed(msg.sender, grams);
    }
}
