// The token's approval survives its transfer.
pragma solidity 0.8.30;

contract Deeds {
    mapping(uint => address) public ownerOf;
    mapping(uint => address) public getApproved;
    function approve(address to, uint id) external { require(msg.sender == ownerOf[id]); getApproved[id] = to; }
    function transferFrom(address from, address to, uint id) external {
        require(from == ownerOf[id]);
        require(msg.sender == from || msg.sender == getApproved[id]);
        ownerOf[id] = to; //~ medium
    }
}
