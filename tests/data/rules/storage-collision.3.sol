// A proxy for any code.
pragma solidity 0.8.30;

contract Shell {
    bytes4 version = 0x01000000;
    address immutable code;
    constructor(address given) { code = given; }
    fallback() external {
        (bool ok,) = code.delegatecall(msg.data); //~ low
        require(ok);
    }
}

contract BareShell {
    address immutable code;
    constructor(address given) { code = given; }
    fallback() external {
        (bool ok,) = code.delegatecall(msg.data);
        require(ok);
    }
}
