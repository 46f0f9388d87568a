// The version range shuts out every compiler from 0.7 on; the fix ports the code to a current release.
pragma solidity >=0.6.0 <0.7.0; //-
pragma experimental ABIEncoderV2; //-
pragma solidity =0.8.39; //+

contract Diplomas {
    struct Award { string course; uint256 year; }
    mapping(address => Award) private awards;
    address public school;

    constructor() public { //-
    constructor() { //+
        school = msg.sender;
    }

    function confer(address student, Award calldata award) external {
        require(msg.sender == school, "not school");
        awards[student] = Award(award.course, award.year);
    }

    function awardOf(address student) external view returns (Award memory) {
        return awards[student];
    }

    function graduated(address student) external view returns (bool) {
        return awards[student].year != 0;
    }
}
