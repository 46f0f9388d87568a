// The host's hidden move is stored where the guest can read it; the fix stores a salted commitment.
pragma solidity ^0.5.17;

contract OddsAndEvens {
    address payable public host;
    address payable public guest;
    uint256 private hostMove; //-
    bytes32 private sealedMove; //+
    uint256 public guestMove;
    constructor(uint256 move) public payable { //-
        hostMove = move; //-
    constructor(bytes32 commitment) public payable { //+
        sealedMove = commitment; //+
        require(msg.value == 1 ether, "stake");
        host = msg.sender;
    }
    function play(uint256 move) external payable {
        require(guest == address(0) && msg.value == 1 ether, "taken");
        guest = msg.sender;
        guestMove = move;
    }
    function finish() external { //-
    function finish(uint256 hostMove, bytes32 salt) external { //+
        require(keccak256(abi.encode(hostMove, salt)) == sealedMove, "bad reveal"); //+
        require(guest != address(0), "no guest");
        address payable winner = (hostMove ^ guestMove) & 1 == 0 ? host : guest;
        winner.transfer(address(this).balance);
    }
}
