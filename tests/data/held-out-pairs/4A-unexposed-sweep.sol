// Fees come in but the inherited sweep is never exposed; the fix adds an entry point to it.
pragma solidity 0.8.39;

abstract contract Sweepable {
    address public immutable registrar = msg.sender;

    function _sweep() internal {
        (bool ok, ) = registrar.call{value: address(this).balance}("");
        require(ok, "sweep failed");
    }
}

contract TrademarkRegister is Sweepable {
    mapping(bytes32 => address) public proprietor;

    function register(bytes32 mark) external payable {
        require(msg.value >= 0.2 ether, "fee too low");
        require(proprietor[mark] == address(0), "taken");
        proprietor[mark] = msg.sender;
    }

    function withdraw(bytes32 mark) external {
        require(proprietor[mark] == msg.sender, "not proprietor");
        delete proprietor[mark];
    }

    function remit() external { //+
        _sweep(); //+
    } //+
}
