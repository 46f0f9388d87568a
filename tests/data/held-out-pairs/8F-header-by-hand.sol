// A library reads a packet header with unchecked assembly; the fix slices and decodes it in Solidity.
pragma solidity 0.8.39;

library Packets {
    function header(bytes calldata p) internal pure returns (uint256 lane, uint256 seq) {
        assembly ("memory-safe") { //-
            lane := calldataload(p.offset) //-
            seq := calldataload(add(p.offset, 32)) //-
        } //-
        (lane, seq) = abi.decode(p[:64], (uint256, uint256)); //+
    }
}

contract AssemblyLine {
    address public immutable controller = msg.sender;
    mapping(uint256 => uint256) public position;
    event Advanced(uint256 indexed lane, uint256 seq);

    function advance(bytes calldata packet) external {
        require(msg.sender == controller, "not assembly controller");
        (uint256 lane, uint256 seq) = Packets.header(packet);
        require(seq == position[lane] + 1, "out of order");
        position[lane] = seq;
        emit Advanced(lane, seq);
    }
}
