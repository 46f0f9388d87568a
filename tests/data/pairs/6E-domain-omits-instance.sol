// The domain names neither chain nor contract, so a cheque replays on every other deployment; the fix binds both.
pragma solidity ^0.8.20;

abstract contract Typed {
    function _domain() private view returns (bytes32) {
        return keccak256(abi.encode(keccak256("Chequebook"), keccak256("1"))); //-
        return keccak256(abi.encode(keccak256("Chequebook"), keccak256("1"), block.chainid, address(this))); //+
    }
    function _typed(bytes32 body) internal view returns (bytes32) {
        return keccak256(abi.encodePacked("\x19\x01", _domain(), body));
    }
}

contract Chequebook is Typed {
    address public immutable drawer = msg.sender;
    mapping(uint256 => uint256) private cashedBits;
    receive() external payable {}
    function cash(uint256 number, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        uint256 mask = 1 << (number & 255);
        require(cashedBits[number >> 8] & mask == 0, "cashed");
        cashedBits[number >> 8] |= mask;
        address who = ecrecover(_typed(keccak256(abi.encode(msg.sender, number, amount))), v, r, s);
        require(who != address(0) && who == drawer, "forged");
        payable(msg.sender).transfer(amount);
    }
}
