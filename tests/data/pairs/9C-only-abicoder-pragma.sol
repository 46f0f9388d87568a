// The file has an abicoder pragma but no version pragma; the fix pins one.
pragma solidity =0.8.39; //+
pragma abicoder v2;

contract Profiles {
    struct Profile { string handle; bytes32 avatar; }
    mapping(address => Profile) private profiles;
    event Updated(address indexed who);

    function update(Profile calldata p) external {
        require(bytes(p.handle).length <= 32, "handle");
        profiles[msg.sender] = p;
        emit Updated(msg.sender);
    }

    function erase() external {
        delete profiles[msg.sender];
        emit Updated(msg.sender);
    }

    function get(address who) external view returns (Profile memory) {
        return profiles[who];
    }
}
