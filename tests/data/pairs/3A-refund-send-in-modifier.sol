// The modifier returns change with send and ignores the result; the fix throws when it fails.
pragma solidity ^0.4.24;

contract Priced {
    modifier costs(uint256 price) {
        require(msg.value >= price);
        _;
        if (msg.value > price) {
            msg.sender.send(msg.value - price); //-
            bool returned = msg.sender.send(msg.value - price); //+
            if (!returned) revert(); //+
        }
    }
}

contract NameRegistry is Priced {
    address public registrar = msg.sender;
    mapping(bytes32 => address) public holder;
    function register(bytes32 name) external payable costs(0.1 ether) {
        require(holder[name] == address(0));
        holder[name] = msg.sender;
    }
    function collectFees() external {
        require(msg.sender == registrar);
        registrar.transfer(address(this).balance);
    }
}
