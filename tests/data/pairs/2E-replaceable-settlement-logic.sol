// The curator can replace the delegatecalled settlement code under depositors; the fix removes the setter.
pragma solidity ^0.6.12;

contract Clearing {
    struct Modules { address settlement; address curator; }
    Modules public modules;
    mapping(address => uint256) public margin;
    constructor(address settlement) public {
        modules = Modules(settlement, msg.sender);
    }
    modifier onlyCurator() {
        require(msg.sender == modules.curator, "not curator");
        _;
    }
    function tune(address settlement) external onlyCurator { //-
        Modules storage m = modules; //-
        m.settlement = settlement; //-
    } //-
    function passCuration(address next) external onlyCurator {
        modules.curator = next;
    }
    function post() external payable {
        margin[msg.sender] += msg.value;
    }
    function settle() external {
        (bool ok, ) = modules.settlement.delegatecall(abi.encodeWithSignature("settle(address)", msg.sender));
        require(ok, "settlement failed");
    }
}
