pragma solidity 0.8.30;

contract Puzzles {
    address owner = msg.sender;
    bytes32 digest;
    mapping(address => bytes32) commits;
    mapping(address => uint) committedAt;

    constructor(bytes32 chosen) payable {
        digest = chosen;
    }

    function solve(bytes calldata word) external {
        if (sha256(word) == digest) { //~ medium
            payable(msg.sender).transfer(address(this).balance);
        }
    }

    function solveFor(uint key, address payable to) external {
        require(keccak256(abi.encode(key)) == digest); //~ medium
        to.transfer(1 ether);
    }

    function commit(bytes32 hash) external {
        commits[msg.sender] = hash;
        committedAt[msg.sender] = block.number;
    }

    // The answer was bound to its sender in an earlier block.
    function reveal(uint key) external {
        require(committedAt[msg.sender] < block.number);
        require(keccak256(abi.encode(key, msg.sender)) == commits[msg.sender]);
        require(keccak256(abi.encode(key)) == digest);
        payable(msg.sender).transfer(1 ether);
    }

    // A copier gains nothing, as the owner is paid.
    function release(uint key) external {
        require(keccak256(abi.encode(key)) == digest);
        payable(owner).transfer(1 ether);
    }
}
