// The initializer modifier never sets its flag, so anyone can set up again; the fix uses a constructor.
pragma solidity 0.8.39;

abstract contract Governed {
    address public governor;
    bool private ready; //-
    modifier initializer() { //-
        require(!ready, "initialised"); //-
        _; //-
    } //-
    function _initGovernor(address g) internal {
        governor = g;
    }
}

contract Reserve is Governed {
    uint256 public limit;
    function initialize(uint256 limit_) external initializer { //-
    constructor(uint256 limit_) { //+
        _initGovernor(msg.sender);
        limit = limit_;
    }
    receive() external payable {}

    function draw(uint256 v) external {
        require(msg.sender == governor && v <= limit, "denied");
        payable(msg.sender).transfer(v);
    }
}
