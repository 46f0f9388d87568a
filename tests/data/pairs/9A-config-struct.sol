// One of two constructor addresses is stored unchecked; the fix validates it through the library.
pragma solidity 0.8.39;

library Addr {
    function checked(address a) internal pure returns (address) {
        require(a != address(0), "zero");
        return a;
    }
}

contract TollGate {
    using Addr for address;
    struct Config { address operator; address treasury; }
    Config public config;

    constructor(address operator, address treasury) {
        config = Config(operator.checked(), treasury); //-
        config = Config(operator.checked(), treasury.checked()); //+
    }
    receive() external payable {}

    function sweep() external {
        require(msg.sender == config.operator, "operator");
        (bool ok, ) = config.treasury.call{value: address(this).balance}("");
        require(ok, "sweep");
    }
}
