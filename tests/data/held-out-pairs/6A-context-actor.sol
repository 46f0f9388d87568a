// The inherited caller helper returns tx.origin and feeds the role check; the fix returns msg.sender.
pragma solidity 0.8.39;

abstract contract Context {
    function _msgSender() internal view returns (address) {
        return tx.origin; //-
        return msg.sender; //+
    }
}

abstract contract Roles is Context {
    mapping(address => bool) public pharmacist;

    modifier onlyPharmacist() {
        require(pharmacist[_msgSender()], "not pharmacist");
        _;
    }
}

contract Dispensary is Roles {
    mapping(bytes32 => bool) public dispensed;
    event Dispensed(bytes32 indexed script, address origin);

    constructor() {
        pharmacist[msg.sender] = true;
    }

    function dispense(bytes32 script) external onlyPharmacist {
        dispensed[script] = true;
        emit Dispensed(script, tx.origin);
    }
}
