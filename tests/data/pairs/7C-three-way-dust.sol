// Splitting in thirds strands the remainder; the fix gives it to the last partner.
pragma solidity 0.8.39;

contract Partnership {
    address[3] public partners;
    mapping(address => uint256) public owed;
    constructor(address[3] memory p) { partners = p; }
    receive() external payable {
        _book(msg.value);
    }

    function draw() external {
        uint256 v = owed[msg.sender];
        owed[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: v}("");
        require(ok, "draw");
    }

    function _book(uint256 income) private {
        uint256 part = income / 3;
        owed[partners[0]] += part;
        owed[partners[1]] += part;
        owed[partners[2]] += part; //-
        owed[partners[2]] += income - 2 * part; //+
    }
}
