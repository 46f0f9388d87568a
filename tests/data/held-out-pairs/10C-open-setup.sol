// Set-up is an open function that anyone can call again; the fix runs it only from the constructor.
pragma solidity 0.8.39;

abstract contract Governed {
    address public governor;
    uint256 public quorum;

    function _configure(address g, uint256 q) internal {
        require(g != address(0) && q > 0, "bad settings");
        governor = g;
        quorum = q;
    }
}

contract TenantCouncil is Governed {
    mapping(address => bool) public seated;

    function bootstrap(uint256 q) external { //-
    constructor(uint256 q) { //+
        _configure(msg.sender, q);
    }

    function initMember(address tenant) external {
        require(msg.sender == governor, "not governor");
        seated[tenant] = true;
    }
}
