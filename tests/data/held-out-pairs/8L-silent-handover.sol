// The helper that changes the custodian emits nothing; the fix emits an event from it.
pragma solidity 0.8.39;

abstract contract Custody {
    address public custodian = msg.sender;
    event CustodianChanged(address indexed previous, address indexed next); //+

    modifier onlyCustodian() {
        require(msg.sender == custodian, "not custodian");
        _;
    }

    function _handOver(address next) internal {
        emit CustodianChanged(custodian, next); //+
        custodian = next;
    }
}

contract EvidenceLocker is Custody {
    mapping(bytes32 => bool) public lodged;
    event Lodged(bytes32 indexed exhibit);

    function lodge(bytes32 exhibit) external onlyCustodian {
        lodged[exhibit] = true;
        emit Lodged(exhibit);
    }

    function handOver(address next) external onlyCustodian {
        require(next != address(0), "zero custodian");
        _handOver(next);
    }
}
