pragma solidity 0.8.30;

contract Credits {
    mapping(address => uint) held;

    function onERC1155Received(address, address from, uint, uint n, bytes calldata) external returns (bytes4) { //~ high
        held[from] += n;
        return msg.sig;
    }

    function tokensReceived(address, address from, address, uint n, bytes calldata, bytes calldata) external { //~ high
        held[from] += n;
    }
}

contract Checked {
    mapping(address => uint) held;
    address immutable token = msg.sender;

    // Only the token may call.
    function onERC1155Received(address, address from, uint, uint n, bytes calldata) external returns (bytes4) {
        require(msg.sender == token);
        held[from] += n;
        return msg.sig;
    }

    // Nothing is recorded.
    function onERC721Received(address, address, uint, bytes calldata) external pure returns (bytes4) {
        return msg.sig;
    }
}
