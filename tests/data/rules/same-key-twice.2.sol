// An id that is listed twice is paid twice.
pragma solidity 0.8.30;

contract Claims {
    mapping(uint => address) holder;
    mapping(uint => uint) reward;
    function claim(uint[] calldata ids) external {
        uint sum;
        for (uint i; i < ids.length; i++) { require(holder[ids[i]] == msg.sender); sum += reward[ids[i]]; }
        for (uint i; i < ids.length; i++) delete reward[ids[i]];
        payable(msg.sender).transfer(sum); //~ high
    }
}
