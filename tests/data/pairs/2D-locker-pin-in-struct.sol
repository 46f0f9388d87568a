// Each parcel's release phrase is stored in the clear; the fix stores a hash bound to the collector.
pragma solidity ^0.8.12;

contract Remittance {
    struct Parcel { uint256 amount; bytes32 phrase; }
    mapping(uint256 => Parcel) private parcels;
    uint256 public count;
    event Sent(uint256 indexed id, uint256 amount);

    function send(bytes32 phrase) external payable { //-
        parcels[++count] = Parcel(msg.value, phrase); //-
    function send(bytes32 digest) external payable { //+
        parcels[++count] = Parcel(msg.value, digest); //+
        emit Sent(count, msg.value);
    }
    function collect(uint256 id, bytes32 attempt) external {
        Parcel memory p = parcels[id];
        require(_matches(p, attempt), "wrong phrase");
        delete parcels[id];
        payable(msg.sender).transfer(p.amount);
    }
    function _matches(Parcel memory p, bytes32 attempt) private view returns (bool) {
        return p.phrase == attempt; //-
        return p.phrase == keccak256(abi.encode(msg.sender, attempt)); //+
    }
}
