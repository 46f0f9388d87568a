// Two helpers recurse up an unbounded referral tree; the fix walks five levels in a loop.
pragma solidity 0.6.12;

contract Referrals {
    struct Member { address sponsor; uint256 downline; bool joined; }
    mapping(address => Member) public members;
    constructor() public { members[msg.sender].joined = true; }

    function join(address sponsor) external {
        require(members[sponsor].joined && !members[msg.sender].joined, "refused");
        members[msg.sender] = Member(sponsor, 0, true);
        _climb(msg.sender);
    }

    function _climb(address who) private {
        address up = members[who].sponsor;
        if (up != address(0)) _credit(up); //-
        for (uint256 i; i < 5 && up != address(0); ++i) { //+
            _credit(up); //+
            up = members[up].sponsor; //+
        } //+
    }

    function _credit(address who) private {
        members[who].downline += 1;
        _climb(who); //-
    }
}
