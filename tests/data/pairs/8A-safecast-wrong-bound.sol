// The cast helper checks the uint128 bound but narrows to uint96; the fix checks the right bound.
pragma solidity 0.8.39;

library SafeCast {
    function toUint96(uint256 v) internal pure returns (uint96) {
        require(v <= type(uint128).max, "range"); //-
        require(v <= type(uint96).max, "range"); //+
        return uint96(v);
    }
}

interface IERC20 { function transferFrom(address f, address t, uint256 v) external returns (bool); }

contract BurnForVotes {
    using SafeCast for uint256;
    IERC20 public immutable token;
    mapping(address => uint96) public votes;
    constructor(IERC20 t) { token = t; }

    function commit(uint256 amount) external {
        votes[msg.sender] += amount.toUint96();
        require(token.transferFrom(msg.sender, address(this), amount), "pull");
    }
}
