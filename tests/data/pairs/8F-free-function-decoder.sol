// A free function decodes a packet in assembly; the fix uses abi.decode.
pragma solidity 0.8.39;
function unpack(bytes calldata packet) pure returns (address to, uint256 amount) {
    assembly ("memory-safe") { //-
        to := calldataload(packet.offset) //-
        amount := calldataload(add(packet.offset, 32)) //-
    } //-
    (to, amount) = abi.decode(packet, (address, uint256)); //+
}

contract BridgeCredits {
    address public immutable endpoint = msg.sender;
    mapping(address => uint256) public credit;
    event Credited(address indexed to, uint256 amount);

    function onPacket(bytes calldata packet) external {
        require(msg.sender == endpoint, "endpoint");
        (address to, uint256 amount) = unpack(packet);
        credit[to] += amount;
        emit Credited(to, amount);
    }
}
