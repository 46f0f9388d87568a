// The range admits only compilers before 0.6; the fix pins a current one.
pragma solidity >=0.4.24 <0.6.0; //-
pragma solidity 0.8.39; //+

contract Releases {
    string public constant VERSION = "0.4.24";
    address public maintainer = msg.sender;
    mapping(bytes32 => bytes32) public digestOf;
    event Released(bytes32 indexed tag, bytes32 digest);

    modifier onlyMaintainer() {
        require(msg.sender == maintainer, "maintainer");
        _;
    }

    function release(bytes32 tag, bytes32 digest) external onlyMaintainer {
        require(digestOf[tag] == 0, "released");
        digestOf[tag] = digest;
        emit Released(tag, digest);
    }

    function yank(bytes32 tag) external onlyMaintainer {
        delete digestOf[tag];
    }
}
