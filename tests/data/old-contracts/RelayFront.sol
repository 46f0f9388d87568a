pragma solidity ^0.4.18;

contract RelayFront {
    address public logic;
    address public curator;
    uint public version;
    event Upgraded(address to, uint version);

    function RelayFront(address first) public {
        curator = msg.sender;
        logic = first;
    }

    function changeCurator(address c) public {
        require(msg.sender == curator);
        curator = c;
    }

    function upgrade(address next) public { // defect: 6B 1E
        require(next != 0x0);
        logic = next;
        version++;
        Upgraded(next, version);
    }

    function () public payable {
        address l = logic;
        assembly {
            calldatacopy(0, 0, calldatasize)
            let ok := delegatecall(sub(gas, 10000), l, 0, calldatasize, 0, 32) // defect: 1E
            if iszero(ok) { revert(0, 0) }
            return(0, 32)
        }
    }
}
