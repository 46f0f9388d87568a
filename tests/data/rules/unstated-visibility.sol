pragma solidity 0.4.26;

contract Tally {
    mapping(address => uint) counts; //~ low

    // The visibility is written out.
    uint internal total;

    function add() { //~ low
        counts[msg.sender] += 1;
        total += 1;
    }

    function read() public view returns (uint) {
        // A local has no visibility.
        uint n = total;
        return n;
    }
}
