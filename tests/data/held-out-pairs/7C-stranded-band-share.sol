// Each payment is split three ways and the remainder is stranded; the fix gives the last member what is left.
pragma solidity 0.8.39;

contract BandSplit {
    address[3] public members;
    mapping(address => uint256) public owed;

    constructor(address[3] memory m) {
        members = m;
    }

    receive() external payable {
        _share(msg.value);
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function _share(uint256 total) private {
        uint256 part = total / 3;
        owed[members[0]] += part;
        owed[members[1]] += part;
        owed[members[2]] += part; //-
        owed[members[2]] += total - 2 * part; //+
    }
}
