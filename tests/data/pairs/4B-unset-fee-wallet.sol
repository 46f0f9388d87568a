// Anyone can flush fees to the wallet before it is set; the fix initialises it in the constructor.
pragma solidity 0.7.6;

abstract contract FeeConfig {
    address public immutable admin;
    address payable public wallet;

    constructor() {
        admin = msg.sender;
        wallet = msg.sender; //+
    }

    function setWallet(address payable w) external {
        require(msg.sender == admin, "admin");
        require(w != address(0), "zero");
        wallet = w;
    }
}

contract Notary is FeeConfig {
    event Stamped(bytes32 indexed digest);

    function stamp(bytes32 digest) external payable {
        require(msg.value >= 0.001 ether, "fee");
        emit Stamped(digest);
    }

    function flush() external {
        wallet.transfer(address(this).balance);
    }
}
