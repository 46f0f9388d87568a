// onlyGovernor computes its test and drops it, so anyone runs a migration script in the treasury's storage; the fix enforces it.
pragma solidity ^0.5.16;

contract Governed {
    address public governor;
    constructor() internal { governor = msg.sender; }
    function isGovernor() public view returns (bool) {
        return msg.sender == governor;
    }
    modifier onlyGovernor() {
        isGovernor(); //-
        require(isGovernor(), "not governor"); //+
        _;
    }
}

contract Treasury is Governed {
    uint256 public version;
    event Migrated(address indexed script, uint256 version);
    function() external payable {}
    function migrate(address script) external onlyGovernor {
        version += 1;
        (bool ok, ) = script.delegatecall(abi.encodeWithSignature("run()"));
        require(ok, "migration failed");
        emit Migrated(script, version);
    }
}
