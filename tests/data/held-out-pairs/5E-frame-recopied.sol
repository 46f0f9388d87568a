// A calldata frame is copied into memory by a helper only to read two bytes; the fix keeps it in calldata, leaving memory where it is edited.
pragma solidity 0.8.39;

abstract contract Frames {
    struct Frame { uint256 sensor; bytes samples; }

    function _version(Frame memory f) internal pure returns (uint8) { //-
    function _version(Frame calldata f) internal pure returns (uint8) { //+
        require(f.samples.length > 1, "short frame");
        return uint8(f.samples[0] ^ f.samples[1]);
    }
}

contract Telemetry is Frames {
    mapping(uint256 => uint8) public firmware;
    address public immutable gateway = msg.sender;

    function ingest(Frame calldata f) external {
        require(msg.sender == gateway, "not gateway");
        firmware[f.sensor] = _version(f);
    }

    function mask(bytes memory samples) external pure returns (bytes memory) {
        if (samples.length > 0) samples[0] = 0;
        return samples;
    }
}
