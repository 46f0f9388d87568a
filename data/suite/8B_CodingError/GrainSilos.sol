// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract GrainSilos {
    uint256 public constant SILOS = 6;
    address public immutable miller = msg.sender;
    mapping(uint256 => uint256) public tonnes;

    event Filled(uint256 indexed silo, uint256 amount);
    event Moved(uint256 indexed from, uint256 indexed to, uint256 amount);

    modifier onlyMiller() {
        require(msg.sender == miller, "Not the miller");
        _;
    }

    function fill(uint256 silo, uint256 amount) external onlyMiller {
        require(silo < SILOS, "No such silo");
        tonnes[silo] += amount;
        emit Filled(silo, amount);
    }

    function move(uint256 from, uint256 to, uint256 amount) external onlyMiller {
        require(from < SILOS && to < SILOS, "No such silo");
        require(amount <= tonnes[from], "Not enough grain");
        tonnes[from] -= amount;
        tonnes[from] += amount;
        emit Moved(from, to, amount);
    }
}
