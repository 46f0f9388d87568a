// Settings that never change after deployment live in storage; the fix makes them immutable and constant.
pragma solidity 0.8.39;

abstract contract TollSettings {
    address internal authority; //-
    uint256 internal axleRate = 25e5; //-
    address internal immutable authority; //+
    uint256 internal constant axleRate = 25e5; //+
    uint256 internal surcharge = 1e6;

    constructor(address a) {
        authority = a;
    }

    function _store(uint256 value) internal {
        surcharge = value;
    }
}

contract TollRoad is TollSettings(msg.sender) {
    function setSurcharge(uint256 value) external {
        require(msg.sender == authority, "not authority");
        _store(value);
    }

    function toll(uint256 axles) external view returns (uint256) {
        return axles * axleRate + surcharge;
    }
}
