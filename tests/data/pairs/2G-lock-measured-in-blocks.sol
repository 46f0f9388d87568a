// A year's lock is measured in blocks at an assumed pace; the fix measures seconds and only logs the block.
pragma solidity ^0.8.7;

abstract contract Timed {
    uint256 internal constant YEAR = 365 days / 12; //-
    uint256 internal constant YEAR = 365 days; //+
    function clock() public view returns (uint256) {
        return block.number; //-
        return block.timestamp; //+
    }
}

contract TermDeposit is Timed {
    struct Term { uint256 amount; uint256 maturity; }
    mapping(address => Term) public terms;
    event Opened(address indexed who, uint256 atBlock);
    function open() external payable {
        require(terms[msg.sender].amount == 0, "already open");
        terms[msg.sender] = Term(msg.value, clock() + YEAR);
        emit Opened(msg.sender, block.number);
    }
    function close() external {
        Term memory t = terms[msg.sender];
        require(clock() >= t.maturity, "locked");
        delete terms[msg.sender];
        payable(msg.sender).transfer(t.amount);
    }
}
