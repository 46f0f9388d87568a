// Paid jurors are meant to be drawn unpredictably but come from a stored generator; the fix takes them in open rotation.
pragma solidity 0.5.17;

contract Sortition {
    uint256 private cursor;

    function _next(uint256 bound) internal returns (uint256) {
        cursor = uint256(keccak256(abi.encodePacked(cursor, msg.sender, gasleft()))); //-
        cursor += 1; //+
        return cursor % bound;
    }
}

contract SmallClaims is Sortition {
    address payable[] public jurors;
    mapping(bytes32 => address) public assigned;

    constructor(address payable[] memory panel) public {
        require(panel.length > 0, "empty panel");
        jurors = panel;
    }

    function file(bytes32 caseId) external payable {
        require(assigned[caseId] == address(0) && msg.value == 1 ether, "bad filing");
        address payable juror = jurors[_next(jurors.length)];
        assigned[caseId] = juror;
        juror.transfer(msg.value);
    }
}
